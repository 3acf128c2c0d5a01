find_package(pugixml REQUIRED GLOBAL)
target_link_libraries(gridlight PRIVATE pugixml::pugixml)

target_sources(gridlight PRIVATE
    arcs.cpp
    chain.cpp
    curve.cpp
    dxf/blocks.cpp
    dxf/code_page.cpp
    dxf/entities.cpp
    dxf/read_dxf.cpp
    dxf/records.cpp
    dxf/spline.cpp
    dxf/visibility.cpp
    fill_rule.cpp
    flatten.cpp
    layers.cpp
    outline.cpp
    svg/clip.cpp
    svg/context.cpp
    svg/document.cpp
    svg/paint.cpp
    svg/path_data.cpp
    svg/read_svg.cpp
    svg/shapes.cpp
    svg/style.cpp
    svg/values.cpp
    svg/viewport.cpp
    tidy.cpp
    units.cpp)
