#include "label/anchor.h"

static mote_linked_list *siblings_of(mote_anchors *anchors, const mote_anchor *anchor)
{
    return anchor->leader ? &anchor->leader->followers : &anchors->roots;
}

/* `leader` is NULL to make a root. */
static void relink(mote_anchors *anchors, mote_anchor *anchor, mote_anchor *leader)
{
    linked_list_remove(siblings_of(anchors, anchor), &anchor->link);
    anchor->leader = leader;
    linked_list_append(siblings_of(anchors, anchor), &anchor->link);
}

/* Frees a released anchor once it has fewer than two followers, and then perhaps its leader. NULL is allowed.
 */
static void prune(mote_anchors *anchors, mote_anchor *anchor)
{
    while (anchor && anchor->released && anchor->followers.count < 2) {
        mote_anchor *leader = anchor->leader, *follower = anchor->followers.first;
        if (follower) {
            follower->position = anchor->position;
            relink(anchors, follower, leader);
        }
        linked_list_remove(siblings_of(anchors, anchor), &anchor->link);
        mote_block_recycle(anchors->block_cache, anchor, sizeof *anchor);
        anchor = leader;
    }
}

static void change_leader(mote_anchors *anchors, mote_anchor *anchor, mote_anchor *leader)
{
    mote_anchor *old_leader = anchor->leader;
    if (old_leader == leader) return;
    relink(anchors, anchor, leader);
    prune(anchors, old_leader);
}

/* The next anchor of `top`'s subtree in depth-first order, or NULL after the last. */
static mote_anchor *next_in_subtree(const mote_anchor *top, const mote_anchor *at)
{
    if (at->followers.first) return at->followers.first;
    while (at != top && !at->link.next) at = at->leader;
    return at == top ? NULL : at->link.next;
}

/* A path up to `top` is no longer than its subtree is large. Counting both together stops at the smaller, so
 * that a long chain is cheap to extend at either end. */
static bool is_in_subtree(const mote_anchor *top, const mote_anchor *anchor)
{
    for (const mote_anchor *counted = top; counted && anchor; counted = next_in_subtree(top, counted)) {
        if (anchor == top) return true;
        anchor = anchor->leader;
    }
    return false;
}

mote_anchor *mote_anchor_create(mote_anchors *anchors, mote_dvec3 position, mote_error *error)
{
    mote_anchor *anchor = mote_block_alloc(anchors->block_cache, sizeof *anchor, error);
    if (!anchor) return NULL;
    *anchor = (mote_anchor){.position = position};
    linked_list_append(&anchors->roots, &anchor->link);
    return anchor;
}

void mote_anchor_release(mote_anchors *anchors, mote_anchor *anchor)
{
    if (anchor) anchor->released = true;
    prune(anchors, anchor);
}

void mote_anchor_move(mote_anchors *anchors, mote_anchor *anchor, mote_dvec3 position)
{
    change_leader(anchors, anchor, NULL);
    anchor->position = position;
}

bool mote_anchor_follow(mote_anchors *anchors, mote_anchor *anchor, mote_anchor *leader)
{
    if (anchor->leader != leader && is_in_subtree(anchor, leader)) return false;
    change_leader(anchors, anchor, leader);
    return true;
}

void mote_anchors_resolve(mote_anchors *anchors)
{
    for (const mote_anchor *root = anchors->roots.first; root; root = root->link.next)
        for (mote_anchor *each = root->followers.first; each; each = next_in_subtree(root, each))
            each->position = root->position;
}

void mote_anchors_shift(mote_anchors *anchors, mote_dvec3 offset)
{
    for (mote_anchor *root = anchors->roots.first; root; root = root->link.next)
        root->position = dvec_sub(root->position, offset);
}
