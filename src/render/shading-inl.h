// All lane code of this layer. shading.h has what it needs to be declared first.

#include "render/sight-inl.h"

#include "render/color-inl.h"
#include "render/geometry-inl.h"
