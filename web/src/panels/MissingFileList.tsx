import { Button } from "@mantine/core";
import { FileChooser } from "./FileChooser";

interface Props {
  files: readonly { path: string; label: string }[];
  onSupply: (path: string, file: File) => unknown;
}

/** Files that were not found, each with a button that supplies it. */
export function MissingFileList({ files, onSupply }: Props) {
  return (
    <ul>
      {files.map(({ path, label }) => (
        <li key={path}>
          <span>{label}</span>
          <FileChooser picks="file" onChoose={([file]) => void onSupply(path, file)}>
            {(open) => (
              <Button size="compact-xs" aria-label={`Choose ${label}`} onClick={open}>
                Choose
              </Button>
            )}
          </FileChooser>
        </li>
      ))}
    </ul>
  );
}
