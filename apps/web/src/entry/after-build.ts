import { writeGzippedFiles } from "./gzipped-files.ts";

await writeGzippedFiles();
