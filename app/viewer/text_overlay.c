#include "viewer/text_overlay.h"

#include "scene/vector_math.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* In the font's units. */
enum { MARGIN = 12, PADDING = 10, COLUMN_GAP = 14, CORNER_RADIUS = 6, MAX_WIDTH = 760 };
enum { SLIDER_HEIGHT = 28, TRACK_HEIGHT = 4, KNOB_WIDTH = 6, KNOB_HEIGHT = 16 };

static const struct panel_style {
    mote_vec2 corner; /* (0, 0) is the window's bottom left */
    mote_color background;
} styles[PANEL_COUNT] = {
    [PANEL_STATISTICS] = {{1, 1}, {0.03f, 0.04f, 0.08f, 0.62f}},
    [PANEL_KEYS] = {{0, 0}, {0.03f, 0.04f, 0.08f, 0.62f}},
    [PANEL_ERROR] = {{0, 1}, {0.6f, 0.08f, 0.1f, 0.96f}},
};
static const mote_color LABEL_COLOR = {1, 0.82f, 0.52f, 1}, TEXT_COLOR = {0.94f, 0.96f, 1, 1};
static const mote_color TRACK_COLOR = {0.5f, 0.53f, 0.6f, 0.6f};

typedef struct panel_bitmap {
    const bitmap_font *font;
    extent size;
    uint8_t *rgba; /* NULL while only measuring */
} panel_bitmap;

static void paint_over(uint8_t *pixel, mote_color color, float coverage)
{
    float over = color.a * coverage, under = (float)pixel[3] / 255 * (1 - over);
    if (over <= 0) return;
    const float channels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lroundf(mix(pixel[i], channels[i] * 255, over / (over + under)));
    pixel[3] = (uint8_t)lroundf((over + under) * 255);
}

static uint8_t *pixel_at(const panel_bitmap *bitmap, int x, int y)
{
    return bitmap->rgba + 4 * ((size_t)y * (size_t)bitmap->size.width + (size_t)x);
}

static void paint_background(const panel_bitmap *bitmap, mote_color color)
{
    const float radius = (float)(CORNER_RADIUS * bitmap->font->scale);
    const float half_width = (float)bitmap->size.width / 2, half_height = (float)bitmap->size.height / 2;
    for (int y = 0; y < bitmap->size.height; y++)
        for (int x = 0; x < bitmap->size.width; x++) {
            float across = fmaxf(fabsf((float)x + 0.5f - half_width) - half_width + radius, 0);
            float down = fmaxf(fabsf((float)y + 0.5f - half_height) - half_height + radius, 0);
            paint_over(pixel_at(bitmap, x, y), color,
                       clamp(radius + 0.5f - length(vec3(across, down, 0)), 0, 1));
        }
}

static void paint_glyph(const panel_bitmap *bitmap, char character, int left, int top, mote_color color)
{
    const int width = FONT_CELL_WIDTH * bitmap->font->scale, height = FONT_LINE_HEIGHT * bitmap->font->scale;
    const uint8_t *cell = font_cell(bitmap->font, character);
    for (int y = 0; y < height && top + y < bitmap->size.height; y++)
        for (int x = 0; x < width && left + x < bitmap->size.width; x++)
            paint_over(pixel_at(bitmap, left + x, top + y), color, (float)cell[y * width + x] / 255);
}

/* The width of the text before the first of `stops`. */
static int width_until(const bitmap_font *font, const char *text, const char *stops)
{
    int width = 0;
    for (; !strchr(stops, *text); text++) width += font_advance(font, *text);
    return width;
}

static bool has_label(const char *line)
{
    return line[strcspn(line, "\t\n")] == '\t';
}

static int widest_label(const bitmap_font *font, const char *text)
{
    int widest = 0;
    for (const char *at = text; *at; at++)
        if ((at == text || at[-1] == '\n') && has_label(at))
            widest = SDL_max(widest, width_until(font, at, "\t"));
    return widest;
}

/* Lays out the text, and returns the size that it needs. Also paints it, if the bitmap has pixels. */
static extent lay_out(const panel_bitmap *bitmap, const char *text, int max_width)
{
    const bitmap_font *font = bitmap->font;
    const int padding = PADDING * font->scale, line_height = FONT_LINE_HEIGHT * font->scale;
    const int value_column = padding + widest_label(font, text) + COLUMN_GAP * font->scale;
    int x = padding, y = padding - 2 * font->scale, right = 0;
    for (const char *at = text; *at; at++) {
        if (((unsigned char)*at & 0xc0) == 0x80) continue; /* one "?" for a whole UTF-8 character */
        int needed = at > text && at[-1] == ' ' ? width_until(font, at, " \t\n") : font_advance(font, *at);
        if (*at == '\n' || (*at != ' ' && x > padding && x + needed > max_width - padding)) {
            x = padding;
            y += line_height;
        }
        if (*at == '\t') x = value_column;
        if (*at == '\t' || *at == '\n') continue;
        if (bitmap->rgba) paint_glyph(bitmap, *at, x, y, has_label(at) ? LABEL_COLOR : TEXT_COLOR);
        x += font_advance(font, *at);
        right = SDL_max(right, x);
    }
    return (extent){right + padding,
                    SDL_min(y + line_height + padding - 2 * font->scale, MOTE_MAX_TEXTURE_SIDE)};
}

static mote_texture *paint_panel(const overlay *hud, panel_id id, extent *size)
{
    const int scale = hud->font.scale,
              max_width = SDL_min(hud->size.width - 2 * MARGIN * scale, MAX_WIDTH * scale);
    panel_bitmap bitmap = {&hud->font, {0, 0}, NULL};
    *size = bitmap.size = lay_out(&bitmap, hud->panels[id].text, max_width);
    bitmap.rgba = allocate((size_t)size->width * (size_t)size->height, 4);
    if (!bitmap.rgba) return NULL;
    paint_background(&bitmap, styles[id].background);
    lay_out(&bitmap, hud->panels[id].text, max_width);

    mote_error error;
    mote_texture *texture = mote_texture_create(bitmap.rgba, size->width, size->height, NULL, &error);
    if (!texture) report("%s", error.message);
    free(bitmap.rgba);
    return texture;
}

static bool refresh_panel(overlay *hud, panel_id id)
{
    panel *shown = &hud->panels[id];
    if (!MOTE_IS_NULL(shown->set)) mote_billboard_set_destroy(hud->world, shown->set);
    shown->set = (mote_billboard_set){0, 0};
    shown->stale = false;
    if (!shown->text[0]) return true;

    extent size;
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look.depth_test = false;
    def.look.layer = (int)id;
    def.look.texture = paint_panel(hud, id, &size);
    if (!def.look.texture) return false;
    shown->set = mote_billboard_set_create(hud->world, &def);
    mote_texture_release(def.look.texture);

    const mote_vec2 corner = styles[id].corner;
    const float margin = (float)(MARGIN * hud->font.scale);
    const float below = hud->has_slider ? (float)(SLIDER_HEIGHT * hud->font.scale) : margin;
    mote_vec3 position = {mix(margin, (float)hud->size.width - margin, corner.x),
                          mix((float)hud->size.height - below, margin, corner.y), 0};
    mote_placement placement = mote_place(position, (float)size.width, (float)size.height);
    placement.pivot = corner;
    return (!MOTE_IS_NULL(shown->set) &&
            !MOTE_IS_NULL(mote_billboard_add(hud->world, shown->set, placement))) ||
           report_world(hud->world);
}

bool overlay_slider_contains(const overlay *hud, int y)
{
    return hud->slider_value >= 0 && y >= hud->size.height - SLIDER_HEIGHT * hud->font.scale;
}

float overlay_slider_value_at(const overlay *hud, int x)
{
    const int margin = MARGIN * hud->font.scale;
    return clamp((float)(x - margin) / (float)SDL_max(hud->size.width - 2 * margin, 1), 0, 1);
}

static bool add_bar(overlay *hud, float left, float width, int height, mote_color color)
{
    const float scale = (float)hud->font.scale, middle = (float)hud->size.height - SLIDER_HEIGHT * scale / 2;
    mote_placement bar = mote_place(vec3(left + width / 2, middle, 0), width, (float)height * scale);
    bar.color = color;
    return !MOTE_IS_NULL(mote_billboard_add(hud->world, hud->slider, bar)) || report_world(hud->world);
}

static bool refresh_slider(overlay *hud)
{
    if (!MOTE_IS_NULL(hud->slider)) mote_billboard_set_destroy(hud->world, hud->slider);
    hud->slider = (mote_billboard_set){0, 0};
    if (hud->slider_value < 0) return true;
    mote_billboard_set_def def = mote_default_billboard_set_def();
    def.look.depth_test = def.look.sort = false;
    hud->slider = mote_billboard_set_create(hud->world, &def);

    const float margin = (float)(MARGIN * hud->font.scale), knob = (float)(KNOB_WIDTH * hud->font.scale);
    const float width = fmaxf((float)hud->size.width - 2 * margin, 0),
                played = width * fminf(hud->slider_value, 1);
    return add_bar(hud, margin, width, TRACK_HEIGHT, TRACK_COLOR) &&
           add_bar(hud, margin, played, TRACK_HEIGHT, LABEL_COLOR) &&
           add_bar(hud, margin + played - knob / 2, knob, KNOB_HEIGHT, TEXT_COLOR);
}

void overlay_print(overlay *hud, panel_id id, const char *format, ...)
{
    panel *shown = &hud->panels[id];
    char text[sizeof shown->text];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    shown->stale |= strcmp(text, shown->text) != 0;
    SDL_strlcpy(shown->text, text, sizeof shown->text);
}

void overlay_print_statistics(overlay *hud, const gl_window *window, const mote_world *world, const char *first)
{
    mote_world_stats held = mote_world_get_stats(world);
    mote_gl_stats drawn = mote_gl_get_stats(window->backend);
    char dropped[48] = "";
    if (held.dropped) snprintf(dropped, sizeof dropped, " (%" SDL_PRIu64 " dropped)", held.dropped);
    overlay_print(hud, PANEL_STATISTICS,
                  "%s\nparticles\t%zu%s\nbillboards\t%zu\nquads drawn\t%zu\ndraw calls\t%zu\n"
                  "vector path\t%s\nframe rate\t%.0f",
                  first, held.particles, dropped, held.billboards, drawn.quads, drawn.draw_calls,
                  mote_simd_name(held.simd), window->frame_rate);
}

bool overlay_draw(overlay *hud, const gl_window *window)
{
    mote_error error;
    if (!hud->world) hud->world = mote_world_create(NULL, &error);
    if (!hud->world) return REPORT_FALSE("%s", error.message);

    bool resized = hud->size.width != window->size.width || hud->size.height != window->size.height;
    hud->size = window->size;
    if (hud->font.scale != window->scale) {
        resized = true;
        font_destroy(&hud->font);
        if (!font_create(&hud->font, window->scale)) return false;
    }
    for (panel_id id = 0; id < PANEL_COUNT; id++)
        if ((resized || hud->panels[id].stale) && !refresh_panel(hud, id)) return false;
    if (hud->has_slider && !refresh_slider(hud)) return false;

    mote_camera camera = mote_camera_pixels(hud->size.width, hud->size.height);
    const mote_error *failure = gl_window_draw(window, hud->world, &camera);
    return !failure || REPORT_FALSE("%s", failure->message);
}

void overlay_destroy(overlay *old)
{
    mote_world_destroy(old->world);
    font_destroy(&old->font);
}
