/** The build puts this at the top of sw.js. `files` has each file's SHA-256 by its path. */
declare const RELEASE: { version: string; files: Record<string, string> };
