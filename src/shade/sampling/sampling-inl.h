// All lane code that samples surfaces and lights, but for contact-inl.h. sampling.h has what it needs first.

#include "shade/sampling/microfacets-inl.h"
#include "shade/sampling/random-inl.h"
#include "shade/sampling/warps-inl.h"

#include "shade/sampling/scattering-inl.h"

#include "shade/sampling/light_samples-inl.h"
