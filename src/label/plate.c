#include "label/plate.h"

#include "label/typeset.h"

#define ICON_GAP 0.15f
#define BAR_GAP 0.05f
#define PADDING_ACROSS 0.35f
#define PADDING_UP 0.12f

static size_t text_length(const mote_label_def *def)
{
    return def->text ? strlen(def->text) : 0;
}

size_t mote_plate_extra_bytes(const mote_label_def *def)
{
    return text_length(def) * (sizeof(mote_letter) + 1) + 1 + def->size_over_life.count * sizeof(mote_key) +
           def->color_over_life.count * sizeof(mote_color_key);
}

static void *copy_to(char **room, const void *data, size_t size)
{
    void *copy = *room;
    if (size) memcpy(copy, data, size);
    *room += size;
    return copy;
}

static void keep_definition(mote_plate *plate, const mote_label_def *given, char *room)
{
    mote_label_def *def = &plate->def;
    *def = *given;
    plate->letters = (mote_letter *)room;
    room += text_length(given) * sizeof(mote_letter);
    mote_curve *sizes = &def->size_over_life;
    mote_color_curve *colors = &def->color_over_life;
    sizes->keys = copy_to(&room, sizes->keys, sizes->count * sizeof *sizes->keys);
    colors->keys = copy_to(&room, colors->keys, colors->count * sizeof *colors->keys);
    def->text = copy_to(&room, given->text, text_length(given));
    *room = '\0';
    mote_font_retain(def->font);
    mote_font_retain(def->fallback);
    mote_texture_retain(def->icon.texture);
}

/* Puts the icon and the bar next to the text in `all`, and returns the box around the three. */
static mote_area arrange(mote_plate *plate, mote_area all)
{
    const mote_label_def *def = &plate->def;
    bool has_text = all.top > all.bottom;
    if (def->icon.texture) {
        float right = all.left - (has_text ? ICON_GAP : 0), middle = (all.top + all.bottom) / 2;
        plate->icon =
            area_grown((mote_area){right - def->icon.width, middle, right, middle}, 0, def->icon.height / 2);
        all = area_around(all, plate->icon);
    }
    if (def->bar.enabled) {
        float top = all.bottom - (all.top > all.bottom ? BAR_GAP : 0), middle = (all.left + all.right) / 2;
        plate->bar = area_grown((mote_area){middle, top - def->bar.height, middle, top}, def->bar.width / 2, 0);
        all = area_around(all, plate->bar);
    }
    if (def->background.a == 0 || all.top == all.bottom) return all;
    /* The text has room of its own under its baseline, and a bar has none. */
    if (def->bar.enabled) all.bottom -= PADDING_ACROSS - PADDING_UP;
    return area_grown(all, PADDING_ACROSS, PADDING_UP);
}

void mote_plate_open(mote_plate *plate, const mote_label_def *def, void *extra)
{
    *plate = (mote_plate){0};
    keep_definition(plate, def, extra);
    mote_paragraph text = mote_typeset(&plate->def, plate->letters);
    mote_area all = arrange(plate, text.box);
    mote_vec2 shift = {def->offset.x - all.left - def->pivot.x * (all.right - all.left),
                       def->offset.y - all.bottom - def->pivot.y * (all.top - all.bottom)};
    plate->bounds = area_moved(all, shift);
    plate->icon = area_moved(plate->icon, shift);
    plate->bar = area_moved(plate->bar, shift);
    plate->letter_count = text.letter_count;
    for (mote_letter *letter = plate->letters; letter < plate->letters + text.letter_count; letter++)
        letter->corner = (mote_vec2){letter->corner.x + shift.x, letter->corner.y + shift.y};
}

void mote_plate_close(const mote_plate *plate)
{
    mote_font_release(plate->def.font);
    mote_font_release(plate->def.fallback);
    mote_texture_release(plate->def.icon.texture);
}
