target_sources(gridlight PRIVATE
    first_row.cpp
    headings.cpp
    legend.cpp
    load_polygons.cpp
    read_geojson.cpp
    read_npy.cpp
    read_tables.cpp
    read_wkt.cpp
    row_scanner.cpp
    save_answers.cpp
    save_map.cpp
    save_placement.cpp
    small_font.cpp
    table.cpp
    table_layout.cpp
    table_numbers.cpp
    table_rings.cpp
    table_sums.cpp)
gridlight_kernel_sources(gridlight offset_map.cpp)
