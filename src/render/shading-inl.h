// All lane code of this layer. shading.h has what it needs to be declared first.

#include "render/sight-inl.h"

#include "render/geometry-inl.h"
#include "render/layer-inl.h"

#include "render/develop-inl.h"
