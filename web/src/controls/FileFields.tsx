import { Autocomplete, Button, InputBase, Popover, TextInput } from "@mantine/core";
import { ChevronDown, FolderOpen } from "lucide-react";
import { useState } from "react";
import { useThumbnail } from "../engine/thumbnails";
import { GLTF_TYPES } from "../import/sources";
import { FILE_KINDS, isNameOf, type FileKind } from "../model/dependencies";
import { chooseFile } from "../model/opening";
import { IMAGE_TYPES, isImageName, resolvePath } from "../model/paths";
import { placeholderFor } from "../model/preview";
import { useEditor } from "../model/store";
import { FileChooser } from "../panels/FileChooser";
import { IconButton } from "../panels/IconButton";

interface Props {
  label: string;
  value: string;
  onChange: (path: string) => void;
}

const shortName = (texture: string) => texture.replace(/^builtin:/, "");

/** The file that is being dropped, if that is one image. A texture's control takes nothing else. */
export function droppedImage({ files }: DataTransfer): File | undefined {
  const [file, another] = files;
  return file && !another && isImageName(file.name) ? file : undefined;
}

function Thumbnail({ texture }: { texture: string }) {
  const shown = useEditor(({ project }) => placeholderFor(project, texture));
  const bytes = useEditor(({ project }) => project.files.get(resolvePath("", shown)));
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
            const image = droppedImage(event.dataTransfer);
            event.preventDefault();
            if (image) void chooseFile(image, "image", value, onChange);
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
          <FileChooser
            picks="file"
            accept={IMAGE_TYPES}
            onChoose={([file]) => void chooseFile(file, "image", value, choose)}
          >
            {(open) => (
              <Button onClick={open} leftSection={<FolderOpen />}>
                Your own image
              </Button>
            )}
          </FileChooser>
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

export function FileField({ label, value, onChange, kind }: Props & { kind: FileKind }) {
  const files = useEditor(({ project }) => project.files);
  const paths = [...files.keys()].filter((path) => isNameOf(kind, path));
  return (
    <>
      <Autocomplete aria-label={label} spellCheck={false} value={value} data={paths} onChange={onChange} />
      <FileChooser
        picks="file"
        accept={[...FILE_KINDS[kind].types, ...(kind === "mesh" ? GLTF_TYPES : [])]}
        onChoose={([file]) => void chooseFile(file, kind, value, onChange)}
      >
        {(onClick) => <IconButton label="Choose a file" icon={FolderOpen} onClick={onClick} />}
      </FileChooser>
    </>
  );
}
