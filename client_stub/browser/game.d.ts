// What Emscripten makes of the C++.

export interface Game {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, contents: string | Uint8Array): void;
    readFile(path: string, options: { encoding: "utf8" }): string;
    readdir(path: string): string[];
  };
  callMain(): void;
  _hookline_frame(game: number): void;
}

export default function load(settings: object): Promise<Game>;
