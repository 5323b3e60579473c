#include <string.h>

#include "../input.h"
#include "../output.h"

static arcread_code list_palettes(const cli_arguments *arguments, arcread_buffer *out, arcread_error *error) {
    (void)arguments;
    arcread_palette palette;
    arcread_code code = ARCREAD_OK;
    for (size_t n = 0; (code = arcread_palette_builtin(n, &palette, error)) == ARCREAD_OK; n++) {
        CLI_TRY(cli_printf(out, error, "%-20s", palette.name));
        for (int color = 0; color < ARCREAD_COLORS; color++) {
            int32_t rgb = palette.rgb[color];
            CLI_TRY(rgb == ARCREAD_RGB_UNKNOWN ? cli_printf(out, error, " %-6s", "?")
                                               : cli_printf(out, error, " %06X", (unsigned)rgb));
        }
        CLI_TRY(cli_printf(out, error, "\n"));
    }
    return code == ARCREAD_END ? ARCREAD_OK : code;
}

static arcread_code print_palette(const cli_arguments *arguments, arcread_buffer *out, arcread_error *error) {
    arcread_palette palette;
    CLI_TRY(arcread_palette_load(arguments->inputs[0], &palette, error));
    return arcread_palette_to_text(&palette, out, error);
}

static arcread_code read_first(arcread_source *source, const char *path, arcread_reading *reading,
                               arcread_error *error) {
    CLI_TRY(cli_open(source, &path, 1, error));
    arcread_code code = arcread_source_next(source, reading, error);
    return code == ARCREAD_END ? cli_fail(error, ARCREAD_ERROR_FORMAT, "%s: there is nothing in it", path)
                               : code;
}

static arcread_code learn_from(const cli_arguments *arguments, arcread_source *source,
                               arcread_reading *reading, arcread_palette *palette, arcread_error *error) {
    const char *picture_path = arguments->inputs[1];
    const char *grid_path = arguments->inputs[2];
    arcread_grid grid;
    CLI_TRY(read_first(source, grid_path, reading, error));
    const arcread_state *state = arcread_reading_state(reading);
    if (!arcread_reading_grid(reading, &grid) &&
        (!state || arcread_state_draw(state, &grid, NULL) != ARCREAD_OK)) {
        return cli_fail(error, ARCREAD_ERROR_FORMAT, "%s: it does not begin with a grid", grid_path);
    }
    CLI_TRY(read_first(source, picture_path, reading, error));
    const arcread_picture *picture = arcread_source_picture(source);
    if (!picture) {
        return cli_fail(error, ARCREAD_ERROR_FORMAT,
                        "%s: it is no picture; the picture comes first, then its grid", picture_path);
    }
    const char *name = arguments->text[OPTION_NAME] ? arguments->text[OPTION_NAME] : "learnt";
    arcread_error cause;
    if (arcread_palette_learn(picture, arguments->text[OPTION_BOX] ? &arguments->box : NULL, &grid, name,
                              palette, &cause) != ARCREAD_OK) {
        return cli_fail(error, cause.code, "%s: %s", picture_path, cause.message);
    }
    return ARCREAD_OK;
}

static arcread_code learn_palette(const cli_arguments *arguments, arcread_buffer *out, arcread_error *error) {
    arcread_palette palette;
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    arcread_code code = source && reading ? learn_from(arguments, source, reading, &palette, error)
                                          : cli_out_of_memory(error);
    arcread_source_free(source);
    arcread_reading_free(reading);
    return code == ARCREAD_OK ? arcread_palette_to_text(&palette, out, error) : code;
}

static int run(const cli_arguments *arguments) {
    size_t count = arguments->input_count;
    bool learn = count && strcmp(arguments->inputs[0], "learn") == 0;
    if (learn ? count != 3 : count > 1) {
        return cli_complain("palette takes nothing, a NAME, or: learn PICTURE GRID");
    }
    bool list = !count || strcmp(arguments->inputs[0], "list") == 0;
    return cli_print(arguments, learn ? learn_palette : list ? list_palettes : print_palette);
}

const cli_command palette_command = {
    .name = "palette",
    .summary = "List the palettes, print one, or learn a new one",
    .operands = "[NAME | learn PICTURE GRID]",
    .details = "To learn one, give a picture and the grid that it shows: any input whose first screen is "
               "that grid.\n",
    .examples = "  arcread palette\n"
                "  arcread palette standard\n"
                "  arcread palette learn mine.png frame.json -o mine.txt\n"
                "  arcread parse --palette mine.txt pictures/\n",
    .options = TAKES(OUTPUT) | TAKES(NAME) | TAKES(BOX),
    .most_inputs = 3,
    .run = run,
};
