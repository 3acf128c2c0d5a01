target_sources(gridlight PRIVATE
    headings.cpp
    legend.cpp
    load_polygons.cpp
    offset_map.cpp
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
    table_numbers.cpp)
