/* effects/classic/fountain.json on osgParticle. It times the update alone, with no vertices made.
 *
 *   bench_osg PARTICLES
 */
#include "timing.h"

#include <osgParticle/AccelOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>
#include <osgParticle/RadialShooter>
#include <osgUtil/CullVisitor>

namespace
{

/* A particle's template has one lifetime, so the range is drawn where its velocity is. */
class FountainShooter : public osgParticle::RadialShooter
{
  public:
    FountainShooter()
    {
        setThetaRange(0, osg::DegreesToRadians(30.0f));
        setInitialSpeedRange(5, 8);
    }

    void shoot(osgParticle::Particle *particle) const override
    {
        RadialShooter::shoot(particle);
        particle->setLifeTime(osgParticle::rangef(1, 3).get_random());
    }
};

osg::ref_ptr<osg::Group> make_fountain(osgParticle::ParticleSystem *system, long count)
{
    osgParticle::Particle &drop = system->getDefaultParticleTemplate();
    drop.setSizeRange({0.1f, 0.3f});
    drop.setColorRange({{1, 200 / 255.0f, 50 / 255.0f, 1}, {1, 0, 0, 1}});
    drop.setAlphaRange({1, 0});

    osg::ref_ptr<osgParticle::RandomRateCounter> counter = new osgParticle::RandomRateCounter;
    counter->setRateRange(static_cast<float>(count) / 2, static_cast<float>(count) / 2);
    osg::ref_ptr<osgParticle::ModularEmitter> emitter = new osgParticle::ModularEmitter;
    emitter->setParticleSystem(system);
    emitter->setCounter(counter);
    emitter->setShooter(new FountainShooter);

    osg::ref_ptr<osgParticle::AccelOperator> gravity = new osgParticle::AccelOperator;
    gravity->setAcceleration({0, 0, -9.8f});
    osg::ref_ptr<osgParticle::ModularProgram> program = new osgParticle::ModularProgram;
    program->setParticleSystem(system);
    program->addOperator(gravity);

    osg::ref_ptr<osgParticle::ParticleSystemUpdater> updater = new osgParticle::ParticleSystemUpdater;
    updater->addParticleSystem(system);

    osg::ref_ptr<osg::Group> scene = new osg::Group;
    scene->addChild(emitter);
    scene->addChild(program);
    scene->addChild(updater);
    return scene;
}

} // namespace

int main(int argc, char **argv)
{
    long count = read_count(argc, argv);
    if (!count) return 2;
    osg::ref_ptr<osgParticle::ParticleSystem> system = new osgParticle::ParticleSystem;
    osg::ref_ptr<osg::Group> scene = make_fountain(system, count);

    /* osgParticle runs during the cull traversal. Going straight to each node's own part needs no window. */
    osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    osg::ref_ptr<osgUtil::CullVisitor> visitor = new osgUtil::CullVisitor;
    visitor->setFrameStamp(stamp);
    return report(count, [&] {
        stamp->setFrameNumber(stamp->getFrameNumber() + 1);
        stamp->setSimulationTime(stamp->getFrameNumber() * FRAME_SECONDS);
        for (unsigned i = 0; i < scene->getNumChildren(); i++) scene->getChild(i)->traverse(*visitor);
        return system->numParticles() - system->numDeadParticles();
    });
}
