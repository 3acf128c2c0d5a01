// Changing a scene, masks, memory and errors.
#include <glm/ext/matrix_transform.hpp>

#include "bvh/tracing.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

GRIDLIGHT_DEVICE_SUITE(RayScenes);

TEST_P(RayScenes, AnswerAfterAnyChangeAsANewSceneDoes) {
    Random random(1);
    const Primitive first = random_soup(random, 800), moved = random_soup(random, 800), other = sphere(30, 15, 0.1);
    const std::vector<Ray> rays = random_rays(random, 1000);
    for (const std::vector<RayInstance>& instances :
         {std::vector<RayInstance>(1), {{0, random_transform(random)}, {}}}) {
        for (const TreeQuality quality : both_qualities) {
            RayScene scene = ray_scene_of(device, first, {{0, random_transform(random)}}, quality);
            const auto expect_as_new = [&](const Primitive& mesh) {
                EXPECT_EQ(all_hits(scene, rays),
                          all_hits(ray_scene_of(device, mesh, instances, TreeQuality::fast), rays));
            };
            scene.set_instances(instances);
            expect_as_new(first);
            scene.refit(DeviceMesh(device, moved));
            expect_as_new(moved);
            for (const Primitive& mesh : {other, Primitive{}, first}) {
                scene.rebuild(DeviceMesh(device, mesh));
                expect_as_new(mesh);
            }
        }
    }
}

TEST_P(RayScenes, KeepTheScaleOfTInAnInstanceAndNameItsMesh) {
    const DeviceMesh box(device, cube()), ball(device, sphere(8, 4));
    const DMat4 far_away = glm::scale(glm::translate(DMat4(1), {0, 0, -1000}), {1, -1, 100});
    const RayScene scene(device, std::vector<RayMesh>{ball, box},
                         std::vector<RayInstance>{{0, glm::translate(DMat4(1), {9, 0, 0})}, {1, far_away}});
    const std::vector<RayHit> hits = closest_hits(scene, {{{0.5, 0.25, 0}, 0, {0, 0, -4}}, {{9, 5, 0}, 0, {0, -1, 0}}});
    EXPECT_FLOAT_EQ(hits[0].t, 225);
    EXPECT_EQ(hits[0].instance, 1);
    EXPECT_FLOAT_EQ(hits[1].t, 4);
    EXPECT_EQ(hits[1].instance, 0);
}

TEST_P(RayScenes, LetRaysThroughTheHolesOfAMask) {
    Primitive square;
    add_sheet(square, 1, 1, [](int column, int row) { return Vec3(column, row, 0); });
    const DeviceMesh mesh(device, square);
    const Buffer<Vec2> uvs(device, std::vector<Vec2>{{-1, 0}, {1, 0}, {-1, 1}, {1, 1}});
    const Buffer<std::uint8_t> alpha(device, std::vector<std::uint8_t>{0, 255, 128, 127});
    const RayMesh masked{mesh.positions, mesh.triangles, {uvs, alpha, {2, 2}}};
    RayScene scene(device, std::vector<RayMesh>{mesh, masked},
                   std::vector<RayInstance>{{1}, {0, glm::translate(DMat4(1), {0, 0, -1})}});
    std::vector<Ray> rays;
    for (const float y : {0.3F, 0.7F}) {
        for (const float x : {0.1F, 0.4F, 0.6F, 0.9F}) rays.push_back({{x, y, 1}, 0, {0, 0, -1}});
    }
    const auto through = SizeIs(1), stopped = SizeIs(2);
    EXPECT_THAT(all_hits(scene, rays),
                ElementsAre(through, stopped, through, stopped, stopped, through, stopped, through));
    scene.set_instances(std::vector<RayInstance>{{1}});
    EXPECT_THAT(all_hits(scene, {rays[0], rays[1]}), ElementsAre(SizeIs(0), SizeIs(1)));
}

TEST_P(RayScenes, TakeAtMost80BytesATriangle) {
    Random random(2);
    Primitive slivers = sphere(60, 30);
    for (int count = 0; count < 400; ++count) {
        const DVec3 corner = random.in_cube(20);
        add_triangle(slivers, corner, random.in_cube(20), corner + random.in_cube(0.01));
    }
    Primitive dust;
    for (int count = 0; count < 4000; ++count) {
        const DVec3 corner = random.in_cube(1);
        const double size = count % 50 == 0 ? 1 : 1e-3;
        add_triangle(dust, corner, corner + random.in_cube(size), corner + random.in_cube(size));
    }
    for (const Primitive& mesh : {sphere(100, 50, 0.1), random_soup(random, 4000), slivers, dust}) {
        for (const TreeQuality quality : both_qualities)
            EXPECT_LE(ray_scene_of(device, mesh, quality).bytes(), 80 * mesh.triangles.size());
    }
}

TEST_P(RayScenes, NameWhatIsWrongAndStayAsTheyWere) {
    RayScene scene = ray_scene_of(device, cube());
    Primitive faulty = cube();
    faulty.triangles[7].y = 99;
    const DeviceMesh bad(device, faulty), good(device, cube());
    EXPECT_THAT([&] { scene.rebuild(bad); }, fails_with("mesh 0: triangle 7: index 99 is past its 24 vertices"));
    EXPECT_THAT([&] { scene.refit(bad); }, fails_with("mesh 0: triangle 7: index 99 is past its 24 vertices"));
    EXPECT_THAT([&] { scene.refit(DeviceMesh(device, sphere(4, 4))); },
                fails_with("32 triangles, and the tree was built for 12"));
    EXPECT_THAT([&] { scene.rebuild(good, 1); }, fails_with("there is no mesh 1 among 1"));
    const Buffer<std::uint8_t> alpha(device, 4);
    const auto with_mask = [&](Size size) {
        return [&, size] { scene.refit({good.positions, good.triangles, {{}, alpha, size}}); };
    };
    EXPECT_THAT(with_mask({3, 2}), fails_with("4 texels for a size of 3x2"));
    EXPECT_THAT(with_mask({2, 2}), fails_with("0 UVs for 24 positions"));

    const auto placing = [&](const RayInstance& instance) {
        return [&, instance] { scene.set_instances(std::vector{RayInstance{}, instance}); };
    };
    EXPECT_THAT(placing({-1}), fails_with("instance 1: there is no mesh -1"));
    EXPECT_THAT(placing({0, DMat4(NAN)}), fails_with("not finite"));
    EXPECT_THAT(placing({0, glm::scale(DMat4(1), {1, 0, 1})}), fails_with("no inverse"));
    EXPECT_THAT(placing({0, glm::transpose(glm::translate(DMat4(1), {1, 2, 3}))}), fails_with("transposed"));

    const Buffer<Ray> rays(device, 2);
    Buffer<RayHit> hits(device, 1);
    EXPECT_THAT([&] { scene.closest_hits(rays, hits); }, fails_with("room for 1 answers to 2 rays"));
    EXPECT_THAT([&] { scene.closest_points({}, {}, -1); }, fails_with("greatest distance of -1"));
    EXPECT_EQ(closest_hits(scene, {{Vec3(0), 0, {0, 0.5, 2}}})[0].t, 0.5);
}

TEST_P(RayScenes, AnswerEveryRayOfBatchesOfAnySize) {
    const RayScene scene = ray_scene_of(device, cube());
    Random random(3);
    for (const int count : {1, 31, 33, 129, 257, device.is_cuda() ? 1'000'003 : 5003}) {
        std::vector<Ray> rays(count);
        for (Ray& ray : rays) ray.direction = random.in_cube(1) * (random.integer(0, 9) == 0 ? 0.0 : 1.0);
        const std::vector<RayHit> hits = closest_hits(scene, rays);
        for (int ray = 0; ray < count; ++ray) {
            const Vec3 size = glm::abs(rays[ray].direction);
            ASSERT_NEAR(1 / hits[ray].t, std::max({size.x, size.y, size.z}), 1e-6) << ray;
        }
    }
}

}  // namespace
}  // namespace gridlight::test
