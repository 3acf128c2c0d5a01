// Lane code (see grid/lanes/scalar.h): from a place on the image to the surface that it sees.

/// `sample` is in sub-pixels from the view's corner.
GRIDLIGHT_LANES Sight<Float> sight_of(const Face& face, const Float2& sample) {
    return {{face.a.x, face.a.y, face.a.z, 1.0F},
            {face.b.x, face.b.y, face.b.z, 1.0F},
            {face.c.x, face.c.y, face.c.z, 1.0F},
            sample};
}

GRIDLIGHT_LANES Float3 ray_through(const Eye& eye, const Float2& place) {
    return eye.to_ray * Float3{place.x, place.y, 1.0F};
}
