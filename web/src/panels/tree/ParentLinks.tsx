/** A child's controls for the sub-emitters that trigger it, which the file keeps in its parents. */
import { Switch, Tooltip } from "@mantine/core";
import { whyNotFollow } from "../../model/emitters/attaching";
import { emitterName, listAt, withKeys } from "../../model/emitters/keys";
import { timingOf } from "../../model/emitters/timing";
import { asObject, pathText, valueAt, without } from "../../model/json";
import { changeValue, useEditor } from "../../model/store";
import { Form, ProblemAt } from "../Form";

const POSE_KEYS = ["position", "rotation", "scale"];
const MAX_LINKS = 16;

function FollowSwitch({ index }: { index: number }) {
  const { shape, value } = useEditor.getState();
  const inherit = asObject(valueAt(value, ["emitters", index, "inherit"]));
  const follows = POSE_KEYS.some((key) => inherit[key] === "always");
  const hindrance = follows ? undefined : whyNotFollow(value, index);
  const toggle = () => {
    const [from, to] = follows ? ["always", "birth"] : ["birth", "always"];
    const given = follows ? inherit : { ...inherit, position: "birth" };
    const changed = Object.entries(given).map(
      ([key, when]) => [key, POSE_KEYS.includes(key) && when === from ? to : when] as const,
    );
    changeValue(withKeys(shape, value, ["emitters", index], { inherit: Object.fromEntries(changed) }));
  };
  const help = hindrance
    ? `The particles cannot stay attached, because ${hindrance}.`
    : "The particles move with their parent. Otherwise they are left behind, as sparks are. Inherit has more choices.";
  return (
    <div className="row">
      <Tooltip label={help} position="left">
        <span className="label">Attached</span>
      </Tooltip>
      <div className="fields">
        <Switch aria-label="Attached" checked={follows} disabled={!!hindrance} onChange={toggle} />
      </div>
    </div>
  );
}

export function ParentLinks({ index }: { index: number }) {
  const shape = useEditor((editor) => editor.shape);
  const value = useEditor((editor) => editor.value);
  const link = listAt(shape, ["emitters", index, "sub_emitters"]).shape;
  const fields = link.fields.filter(({ key }) => key !== "emitter");
  const clips = timingOf(value, index).clips.filter(({ on }) => on !== "own");
  return clips.slice(0, MAX_LINKS).map(({ path, parent = 0 }, at) => {
    const title = `Emitted by ${emitterName(shape, value, parent)}`;
    return (
      <section
        key={at}
        className="group parent-link"
        aria-label={title}
        data-path={pathText(path)}
        tabIndex={-1}
      >
        <header>
          <h3>{title}</h3>
        </header>
        <ProblemAt path={path} />
        {at === 0 && <FollowSwitch index={index} />}
        <Form
          shape={{ ...link, fields }}
          path={path}
          value={without(asObject(valueAt(value, path)), ["emitter"])}
          words=""
        />
      </section>
    );
  });
}
