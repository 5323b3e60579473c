/* PNG through libpng's row interface, which leaves sample values alone: no gamma, no profile. */
#include <png.h>
#include <stdlib.h>

#include "core/buffer.h"
#include "input/picture/decoder.h"

enum {
    FIRST_CHUNK_NAME_AT = 12
};

/* Lives outside the function that calls setjmp, so that it is well defined after a jump. */
typedef struct png_job {
    arc_decoder *decoder;
    arcread_error *error;
    arcread_code code;
    bool starved;
} png_job;

static bool begins(arc_bytes head) {
    return arc_has_magic(head, 0, "\x89PNG");
}

static void on_error(png_structp png, png_const_charp message) {
    png_job *job = png_get_error_ptr(png);
    if (job->code == ARCREAD_OK) {
        job->code = job->starved ? arc_out_of_memory(job->error)
                                 : arc_decoder_damaged(job->decoder, message, job->error);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    void *memory = malloc(size);
    if (!memory) {
        ((png_job *)png_get_mem_ptr(png))->starved = true;
    }
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    (void)png;
    free(memory);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_job *job = png_get_io_ptr(png);
    job->code = arc_decoder_read(job->decoder, bytes, size, job->error);
    if (job->code != ARCREAD_OK) {
        png_error(png, "no more input");
    }
}

static void read_header(png_structp png, png_infop info) {
    /* Our own limits apply, with our own message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Text and profiles are not needed, and may unzip to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
#ifdef PNG_IGNORE_ADLER32
    /* Each chunk's CRC is checked, and covers the same data. */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, info);
}

static void read_rows(png_structp png, png_infop info, const arc_raster *raster, size_t pixel_bytes) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = (size_t)raster->width * pixel_bytes;
    if (png_get_rowbytes(png, info) != stride) {
        png_error(png, "its pixels cannot be made RGB");
    }
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < raster->height; y++) {
            png_read_row(png, raster->rgb + y * stride, NULL);
        }
    }
    png_read_end(png, info);
}

static arcread_code orient(png_structp png, png_infop info, arc_decoder *decoder, arcread_error *error) {
    png_uint_32 size;
    png_bytep bytes;
    if (decoder->as_stored || !png_get_eXIf_1(png, info, &size, &bytes)) {
        return ARCREAD_OK;
    }
    arc_orientation turn;
    ARC_TRY(arc_exif_orientation((arc_bytes){bytes, size}, &turn, error));
    return arc_raster_orient(&decoder->raster, turn, error);
}

static arcread_code decode(png_structp png, png_infop info, png_job *job) {
    if (setjmp(png_jmpbuf(png))) {
        return job->code;
    }
    png_set_read_fn(png, job, read_bytes);
    read_header(png, info);
    bool has_alpha =
        png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS);
    size_t pixel_bytes = has_alpha ? ARC_RGBA_BYTES : ARC_RGB_BYTES;
    arc_raster *raster = &job->decoder->raster;
    ARC_TRY(arc_decoder_resize(job->decoder, png_get_image_width(png, info), png_get_image_height(png, info),
                               pixel_bytes, job->error));
    read_rows(png, info, raster, pixel_bytes);
    if (job->starved) { /* libpng goes on without a chunk that it has no memory for */
        return arc_out_of_memory(job->error);
    }
    ARC_TRY(has_alpha ? arc_raster_split_alpha(raster, job->error) : ARCREAD_OK);
    return orient(png, info, job->decoder, job->error);
}

static arcread_code next(arc_decoder *decoder, arcread_error *error) {
    arc_bytes head;
    ARC_TRY(arc_stream_peek(decoder->stream, FIRST_CHUNK_NAME_AT + 4, &head, error));
    if (arc_has_magic(head, FIRST_CHUNK_NAME_AT, "CgBI")) {
        return arc_decoder_damaged(decoder, "it is Apple's CgBI variant; save it again as a standard PNG",
                                   error);
    }
    png_job job = {.decoder = decoder, .error = error};
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning, &job, allocate, release);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    arcread_code code = info ? decode(png, info, &job) : arc_out_of_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return code;
}

const arc_picture_format arc_png_format = {"PNG", begins, next, NULL};
