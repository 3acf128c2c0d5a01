target_sources(gridlight PRIVATE
    deflate.cpp
    exr.cpp
    frame_files.cpp
    host_frame.cpp
    jpeg.cpp
    json_text.cpp
    name_table.cpp
    npy.cpp
    output_file.cpp
    png.cpp
    render_to_files.cpp
    trace_to_files.cpp
    view_plan.cpp
    view_writer.cpp)
