#include "art/field.h"

void mote_art_paint_field(uint8_t *rgba, int size, art_field *field)
{
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++, rgba += 4)
            art_store(rgba, field(art_coordinate(column, size), -art_coordinate(row, size)));
}
