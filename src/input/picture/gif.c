/* GIF through giflib, a frame at a time. The raster is the canvas that frames are painted on. */
#include <gif_lib.h>
#include <stdlib.h>

#include "core/limits.h"
#include "input/picture/decoder.h"

typedef struct gif_state {
    GifFileType *file;
    arc_decoder *decoder;
    arcread_error *error;         /* of the call in progress */
    arcread_code read_code;       /* giflib only learns that a read failed */
    GraphicsControlBlock control; /* of the latest frame */
    GifImageDesc painted;         /* where the latest frame lies, within the canvas */
    arc_raster before;            /* the canvas before that frame, once one has asked to have it restored */
    GifPixelType line[ARC_MAX_PICTURE_SIDE];
} gif_state;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static bool begins(arc_bytes head) {
    return arc_has_magic(head, 0, "GIF87a") || arc_has_magic(head, 0, "GIF89a");
}

static int read_bytes(GifFileType *file, GifByteType *bytes, int size) {
    gif_state *gif = file->UserData;
    if (gif->read_code == ARCREAD_OK) {
        gif->read_code = arc_decoder_read(gif->decoder, bytes, (size_t)size, gif->error);
    }
    return gif->read_code == ARCREAD_OK ? size : 0;
}

static arcread_code failure(const gif_state *gif, int cause) {
    ARC_TRY(gif->read_code);
    if (cause == D_GIF_ERR_NOT_ENOUGH_MEM) {
        return arc_out_of_memory(gif->error);
    }
    const char *text = GifErrorString(cause);
    return arc_decoder_damaged(gif->decoder, text ? text : "it is damaged", gif->error);
}

static arcread_code checked(const gif_state *gif, int result) {
    return result == GIF_OK ? ARCREAD_OK : failure(gif, gif->file->Error);
}

/* An index that the map lacks is black, as in browsers. */
static GifColorType color_of(const ColorMapObject *map, int index) {
    return map && index < map->ColorCount ? map->Colors[index] : (GifColorType){0};
}

static void put_pixel(arc_raster canvas, int y, int x, GifColorType color, uint8_t alpha) {
    size_t at = (size_t)y * canvas.width + x;
    canvas.rgb[at * ARC_RGB_BYTES] = color.Red;
    canvas.rgb[at * ARC_RGB_BYTES + 1] = color.Green;
    canvas.rgb[at * ARC_RGB_BYTES + 2] = color.Blue;
    canvas.alpha[at] = alpha;
}

/* Viewers leave such pixels transparent, whatever colour the file names for its background. */
static void clear(const gif_state *gif, const GifImageDesc *area) {
    GifColorType background = color_of(gif->file->SColorMap, gif->file->SBackGroundColor);
    arc_raster canvas = gif->decoder->raster;
    for (int y = area->Top; y < area->Top + area->Height; y++) {
        for (int x = area->Left; x < area->Left + area->Width; x++) {
            put_pixel(canvas, y, x, background, ARC_TRANSPARENT);
        }
    }
}

static arcread_code open_file(gif_state *gif) {
    int cause = D_GIF_ERR_NOT_ENOUGH_MEM; /* the one failure that giflib does not always name */
    gif->file = DGifOpen(gif, read_bytes, &cause);
    if (!gif->file) {
        return failure(gif, cause == D_GIF_ERR_NO_SCRN_DSCR ? D_GIF_ERR_NOT_ENOUGH_MEM : cause);
    }
    ARC_TRY(
        arc_decoder_resize(gif->decoder, gif->file->SWidth, gif->file->SHeight, ARC_RGB_BYTES, gif->error));
    ARC_TRY(arc_raster_fill_alpha(&gif->decoder->raster, ARC_TRANSPARENT, gif->error));
    gif->painted = (GifImageDesc){.Width = gif->file->SWidth, .Height = gif->file->SHeight};
    gif->control.DisposalMode = DISPOSE_BACKGROUND;
    return ARCREAD_OK;
}

static arcread_code dispose_of_frame(gif_state *gif) {
    if (gif->control.DisposalMode == DISPOSE_BACKGROUND) {
        clear(gif, &gif->painted);
    } else if (gif->control.DisposalMode == DISPOSE_PREVIOUS) {
        ARC_TRY(arc_raster_copy(&gif->decoder->raster, &gif->before, gif->error));
    }
    gif->control = no_control;
    return ARCREAD_OK;
}

static arcread_code read_extension(gif_state *gif) {
    int kind = 0;
    GifByteType *block = NULL;
    ARC_TRY(checked(gif, DGifGetExtension(gif->file, &kind, &block)));
    if (kind == GRAPHICS_EXT_FUNC_CODE && block &&
        DGifExtensionToGCB(block[0], block + 1, &gif->control) != GIF_OK) {
        return arc_decoder_damaged(gif->decoder, "a frame's control block is malformed", gif->error);
    }
    while (block) {
        ARC_TRY(checked(gif, DGifGetExtensionNext(gif->file, &block)));
    }
    return ARCREAD_OK;
}

static arcread_code read_line(gif_state *gif, int row) {
    const GifImageDesc *frame = &gif->file->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->file->SColorMap;
    ARC_TRY(checked(gif, DGifGetLine(gif->file, gif->line, frame->Width)));
    arc_raster canvas = gif->decoder->raster;
    for (int x = 0; row < gif->painted.Height && x < gif->painted.Width; x++) {
        if (gif->line[x] != gif->control.TransparentColor) {
            put_pixel(canvas, frame->Top + row, frame->Left + x, color_of(map, gif->line[x]), ARC_OPAQUE);
        }
    }
    return ARCREAD_OK;
}

static int within(int size, int room) {
    return size < room ? size : room;
}

static arcread_code read_frame(gif_state *gif) {
    static const struct pass {
        int first, step;
    } interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 0}}, plain[] = {{0, 1}, {0, 0}};

    /* DGifGetImageDesc would keep a record of every frame. */
    ARC_TRY(checked(gif, DGifGetImageHeader(gif->file)));
    const GifImageDesc *frame = &gif->file->Image;
    ARC_TRY(arc_decoder_check_size(gif->decoder, frame->Width, frame->Height, gif->error));
    gif->painted = (GifImageDesc){.Left = frame->Left,
                                  .Top = frame->Top,
                                  .Width = within(frame->Width, gif->file->SWidth - frame->Left),
                                  .Height = within(frame->Height, gif->file->SHeight - frame->Top)};
    if (gif->control.DisposalMode == DISPOSE_PREVIOUS) {
        ARC_TRY(arc_raster_copy(&gif->before, &gif->decoder->raster, gif->error));
    }
    for (const struct pass *pass = frame->Interlace ? interlaced : plain; pass->step; pass++) {
        for (int row = pass->first; row < frame->Height; row += pass->step) {
            ARC_TRY(read_line(gif, row));
        }
    }
    return ARCREAD_OK;
}

static arcread_code next(arc_decoder *decoder, arcread_error *error) {
    if (!decoder->state) {
        decoder->state = calloc(1, sizeof(gif_state));
    }
    gif_state *gif = decoder->state;
    if (!gif) {
        return arc_out_of_memory(error);
    }
    gif->decoder = decoder;
    gif->error = error;
    if (!gif->file) {
        ARC_TRY(open_file(gif));
    }
    ARC_TRY(dispose_of_frame(gif));
    for (;;) {
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        ARC_TRY(checked(gif, DGifGetRecordType(gif->file, &record)));
        if (record != EXTENSION_RECORD_TYPE) {
            return record == IMAGE_DESC_RECORD_TYPE ? read_frame(gif) : ARCREAD_END;
        }
        ARC_TRY(read_extension(gif));
    }
}

static void close_gif(void *state) {
    gif_state *gif = state;
    if (gif->file) {
        (void)DGifCloseFile(gif->file, NULL);
    }
    arc_raster_release(&gif->before);
    free(gif);
}

const arc_picture_format arc_gif_format = {"GIF", begins, next, close_gif};
