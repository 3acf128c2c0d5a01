// All lane code of this layer. shading.h has what it needs to be declared first.

#include "shade/texture-inl.h"

#include "shade/lights-inl.h"
#include "shade/lobes-inl.h"
#include "shade/surface-inl.h"

#include "shade/bsdf-inl.h"

#include "grid/lanes/srgb-inl.h"
#include "shade/direct_light-inl.h"
#include "shade/display-inl.h"
