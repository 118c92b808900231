import { Autocomplete, Button, FileButton, InputBase, Popover, TextInput } from "@mantine/core";
import { ChevronDown, FolderOpen } from "lucide-react";
import { useState } from "react";
import { useThumbnail } from "../engine/thumbnails";
import { findFile, isImageName } from "../model/project";
import { standIn } from "../model/shown";
import { complain, useEditor } from "../model/store";
import { addFile } from "../model/transfer";
import { IconButton } from "../panels/IconButton";

interface Props {
  label: string;
  value: string;
  onChange: (path: string) => void;
}

const shortName = (texture: string) => texture.replace(/^builtin:/, "");

const take = (onChange: Props["onChange"]) => (file?: File | null) => {
  if (file) addFile(file).then(onChange).catch(complain);
};

function Thumbnail({ texture }: { texture: string }) {
  const shown = useEditor(({ project }) => standIn(project, texture));
  const bytes = useEditor(({ project }) => findFile(project, shown));
  const address = useThumbnail({ texture: bytes ? "image" : shown, bytes });
  return <span className="thumbnail">{address && <img src={address} alt="" />}</span>;
}

/** Picks a built-in texture or an image, or takes an image that is dropped on it. */
export function TextureField({ label, value, onChange, builtins }: Props & { builtins: string[] }) {
  const [opened, setOpened] = useState(false);
  const files = useEditor(({ project }) => project.files);
  const choose = (texture: string) => {
    onChange(texture);
    setOpened(false);
  };
  return (
    <Popover opened={opened} onChange={setOpened} position="left" trapFocus returnFocus offset={110}>
      <Popover.Target>
        <InputBase
          component="button"
          type="button"
          className="texture"
          aria-label={label}
          pointer
          leftSection={<Thumbnail texture={value} />}
          rightSection={<ChevronDown />}
          rightSectionPointerEvents="none"
          leftSectionPointerEvents="none"
          onClick={() => setOpened(!opened)}
          onDrop={(event) => {
            event.preventDefault();
            take(onChange)(event.dataTransfer.files[0]);
          }}
        >
          {shortName(value)}
        </InputBase>
      </Popover.Target>
      <Popover.Dropdown className="texture-picker">
        <div className="fields">
          <TextInput
            aria-label="Path or name"
            spellCheck={false}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
          <FileButton accept=".png,.jpg,.jpeg,.tga,.bmp" onChange={take(choose)}>
            {(props) => (
              <Button {...props} leftSection={<FolderOpen />}>
                Your own image
              </Button>
            )}
          </FileButton>
        </div>
        <div className="tiles">
          {[...[...files.keys()].filter(isImageName), ...builtins].map((texture) => (
            <button
              key={texture}
              title={texture}
              aria-pressed={texture === value}
              data-autofocus={texture === value || undefined}
              onClick={() => choose(texture)}
            >
              <Thumbnail texture={texture} />
              <span>{shortName(texture)}</span>
            </button>
          ))}
        </div>
      </Popover.Dropdown>
    </Popover>
  );
}

export function FileField({ label, value, onChange }: Props) {
  const files = useEditor(({ project }) => project.files);
  const paths = [...files.keys()].filter((path) => !isImageName(path));
  return (
    <>
      <Autocomplete aria-label={label} spellCheck={false} value={value} data={paths} onChange={onChange} />
      <FileButton onChange={take(onChange)}>
        {({ onClick }) => <IconButton label="Choose a file" icon={FolderOpen} onClick={onClick} />}
      </FileButton>
    </>
  );
}
