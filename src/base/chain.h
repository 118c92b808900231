/* Objects in the order that they were added. Each has a mote_link as its first member. */
#ifndef MOTE_BASE_CHAIN_H
#define MOTE_BASE_CHAIN_H

#include "base/platform.h"

typedef struct mote_link {
    void *previous, *next;
} mote_link;

typedef struct mote_chain {
    void *first, *last;
    size_t count;
} mote_chain;

static inline void chain_append(mote_chain *chain, mote_link *link)
{
    *link = (mote_link){chain->last, NULL};
    *(chain->last ? &((mote_link *)chain->last)->next : &chain->first) = link;
    chain->last = link;
    chain->count++;
}

static inline void chain_replace(mote_chain *chain, const mote_link *old, mote_link *link)
{
    *link = *old;
    *(link->previous ? &((mote_link *)link->previous)->next : &chain->first) = link;
    *(link->next ? &((mote_link *)link->next)->previous : &chain->last) = link;
}

static inline void chain_remove(mote_chain *chain, const mote_link *link)
{
    *(link->previous ? &((mote_link *)link->previous)->next : &chain->first) = link->next;
    *(link->next ? &((mote_link *)link->next)->previous : &chain->last) = link->previous;
    chain->count--;
}

#endif
