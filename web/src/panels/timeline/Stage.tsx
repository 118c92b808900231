/** The view, with the timeline below it. The tracks can be made taller, or put away. */
import { Splitter } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useEditor } from "../../model/store";
import { Timeline } from "../Timeline";
import { Tracks } from "./Tracks";

/** Of the window's height. */
const TIMELINE_SHARE = 0.31;

export function Stage({ children }: { children: ReactNode }) {
  const [showTracks, setShowTracks] = useLocalStorage({
    key: "mote-tracks",
    defaultValue: true,
    getInitialValueInEffect: false,
  });
  const opening = useEditor((editor) => editor.project.id);
  const transport = <Timeline showTracks={showTracks} toggleTracks={() => setShowTracks(!showTracks)} />;
  return (
    <main>
      {showTracks ? (
        <Splitter className="panes stage" orientation="vertical" lineSize={1} withHandle={false}>
          <Splitter.Pane defaultSize={100 * (1 - TIMELINE_SHARE)} min={20}>
            {children}
          </Splitter.Pane>
          <Splitter.Pane defaultSize={100 * TIMELINE_SHARE} min={15}>
            {transport}
            <Tracks key={opening} />
          </Splitter.Pane>
        </Splitter>
      ) : (
        <>
          {children}
          {transport}
        </>
      )}
    </main>
  );
}
