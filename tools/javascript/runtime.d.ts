// As much as the page uses of the files that are fetched at build time.
declare module "*/libsodium.mjs" {
  export default function (options: { getRandomValue: () => number }): Promise<object>;
}

declare module "*/pyodide.mjs" {
  export function loadPyodide(): Promise<{
    registerJsModule(name: string, module: object): void;
    unpackArchive(data: ArrayBuffer, format: "zip"): void;
    pyimport(name: string): { speak(language: string, catalogue: Uint8Array): void; start(url: string, send: (frame: string) => void): Promise<(message: string) => void> };
  }>;
}
