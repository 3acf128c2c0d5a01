// All of the fractals' lane code, in the order in which it builds on itself.
#include "grid/lanes/srgb-inl.h"

#include "fractal/orbit-inl.h"

#include "fractal/proof-inl.h"
#include "fractal/wide-inl.h"

#include "fractal/color-inl.h"
#include "fractal/deep-inl.h"
#include "fractal/direct-inl.h"
