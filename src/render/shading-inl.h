// All lane code of the rasterised renderer. shading.h has what it needs to be declared first.

#include "render/sight-inl.h"

#include "render/geometry-inl.h"
#include "render/layer-inl.h"
