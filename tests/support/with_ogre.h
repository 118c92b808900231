#ifndef TESTS_SUPPORT_WITH_OGRE_H
#define TESTS_SUPPORT_WITH_OGRE_H

#include <Ogre.h>
#include <cstdio>

/* Returns what `use` does with a running Ogre, or 1 if either fails. Ogre starts no particle system without a
 * window, so this needs a display. */
template <typename Use> int with_ogre(Use use)
{
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    Ogre::Root root("", "", "");
    /* An exception points into the plugin that threw it, so it is read while the root lasts. */
    try {
        root.loadPlugin(OGRE_PLUGINS "/RenderSystem_GL3Plus");
        root.loadPlugin(OGRE_PLUGINS "/Plugin_ParticleFX");
        root.setRenderSystem(root.getAvailableRenderers().front());
        root.initialise(false);
        const Ogre::NameValuePairList hidden = {{"hidden", "true"}};
        root.createRenderWindow("", 16, 16, false, &hidden);
        return use(root);
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}

#endif
