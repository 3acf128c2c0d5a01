#include "io/polygons/small_font.h"

#include <string_view>

namespace gridlight::io {
namespace {

/// Some letters, drawn side by side.
struct Sheet {
    std::string_view letters;
    std::string_view rows[letter_height];
};

// clang-format off
constexpr Sheet sheets[] = {
    {"abcdefghijklm",
     {"      #               #         ###       #       #      #  #      ##         ",
      "      #               #        #          #                 #       #         ",
      " ###  ####   ####  ####  ###  ####   #### ####   ##     ##  #   #   #   ####  ",
      "    # #   # #     #   # #   #  #    #   # #   #   #      #  #  #    #   # # # ",
      " #### #   # #     #   # #####  #    #   # #   #   #      #  ###     #   # # # ",
      "#   # #   # #     #   # #      #    #   # #   #   #      #  #  #    #   # # # ",
      " #### ####   ####  ####  ####  #     #### #   #  ###     #  #   #    ## # # # ",
      "                                        #                #                    ",
      "                                    ####              ###                     "}},
    {"nopqrstuvwxyz",
     {"                                     #                                        ",
      "                                     #                                        ",
      "####   ###  ####   #### # ###  #### ####  #   # #   # #   # #   # #   # ##### ",
      "#   # #   # #   # #   # ##    #      #    #   # #   # # # #  # #  #   #    #  ",
      "#   # #   # #   # #   # #      ###   #    #   #  # #  # # #   #   #   #   #   ",
      "#   # #   # #   # #   # #         #  #    #   #  # #  # # #  # #  #   #  #    ",
      "#   #  ###  ####   #### #     ####    ###  ####   #    # #  #   #  #### ##### ",
      "            #         #                                               #       ",
      "            #         #                                           ####        "}},
    {"0123456789.-+_>^!",
     {" ###    #   ####  ####  #  #  #####  ###  #####  ###   ###                                  #     #   ",
      "#   # ###       #     # #  #  #     #         # #   # #   #               #           #    ###    #   ",
      "#   #   #       #     # #  #  #     #        #  #   # #   #               #            #  # # #   #   ",
      "#   #   #    ###   ###  #  #  ####  ####     #   ###   ####        #### #####       #####   #     #   ",
      "#   #   #   #         # #####     # #   #   #   #   #     #               #            #    #   # # # ",
      "#   #   #   #         #    #      # #   #   #   #   #     #  ##           #           #     #    ###  ",
      " ###  ##### ##### ####     #  ####   ###    #    ###   ###   ##                             #     #   ",
      "                                                                              #####                   ",
      "                                                                                                      "}},
};
// clang-format on

}  // namespace

bool has_ink(char letter, int x, int y) {
    for (const Sheet& sheet : sheets) {
        const std::size_t place = sheet.letters.find(letter);
        if (place != std::string_view::npos) return sheet.rows[y][place * letter_width + x] == '#';
    }
    return false;
}

}  // namespace gridlight::io
