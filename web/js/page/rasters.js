/** Makes a plain raster of any image that the browser can show. */

/** The longest side, in pixels, and the most bytes with which an image is kept as it came. */
const LIMITS = { background: [8192, 20e6], token: [512, 300e3] };
/** A drawing has no pixels of its own, and is given this many along its longer side. */
const DRAWING_SIDE = 4096;
const MOST_PIXELS = 16384 ** 2;
const SVG = "image/svg+xml";
const PLAIN = ["image/png", "image/jpeg", "image/webp", "image/gif"];
/** How each kind of file begins, with a dot for each byte that isn't printable ASCII. */
const MAGIC = {
  "image/png": /^\.PNG\r\n/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "image/gif": /^GIF8[79]a/,
  "image/avif": /^.{4}ftyp(avi[fs]|hei[cx]|mif1)/s,
  "image/bmp": /^BM.{4}\.{4}/s,
  "image/tiff": /^(II\*\.|MM\.\*)/,
  [SVG]: /^\.{0,3}\s*(<[?!][^]*)?<svg[\s>]/,
};

/** @param {Blob} file */
async function headOf(file) {
  const bytes = new Uint8Array(await file.slice(0, 8192).arrayBuffer());
  const text = String.fromCharCode(...bytes).replace(/[^ -~\t\r\n]/g, ".");
  return { bytes, text };
}

/**
 * The media type of an image, by its content; or undefined for any other file.
 * @param {Blob} file
 */
export async function imageType(file) {
  const { bytes, text } = await headOf(file);
  if (String(bytes.subarray(0, 3)) === "255,216,255") return "image/jpeg";
  return Object.entries(MAGIC).find(([, magic]) => magic.test(text))?.[0];
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function dataUrl(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * In an `<img>`, an SVG runs no script and fetches nothing, and only its pixels are kept.
 * Rejects if the browser can't show the image.
 * @param {Blob} file
 * @param {keyof typeof LIMITS} use
 * @returns {Promise<{url: string, original: number[] | null}>} With the size it had, if it was shrunk.
 */
export async function raster(file, use) {
  const type = (await imageType(file)) ?? "";
  const [side, bytes] = LIMITS[use];
  const image = await loaded(await dataUrl(new Blob([file], { type })));
  const [width, height] = [image.naturalWidth || DRAWING_SIDE, image.naturalHeight || DRAWING_SIDE];
  if (width * height > MOST_PIXELS) throw new RangeError("Too many pixels");
  const longer = Math.max(width, height);
  // A photo's Exif data can turn it, and can say where it was taken.
  const photo = type === "image/jpeg" && (await headOf(file)).text.includes("Exif");
  if (PLAIN.includes(type) && !photo && longer <= side && file.size <= bytes) {
    return { url: image.src, original: null };
  }
  const scale = Math.min(side, type === SVG ? DRAWING_SIDE : longer) / longer;
  const url = await painted(width * scale, height * scale, (ctx) => {
    ctx.drawImage(image, 0, 0, ctx.canvas.width, ctx.canvas.height);
  });
  return { url, original: scale < 1 && type !== SVG ? [width, height] : null };
}

/**
 * A raster, turned a quarter clockwise.
 * @param {string} url
 */
export async function turned(url) {
  const image = await loaded(url);
  return painted(image.naturalHeight, image.naturalWidth, (ctx) => {
    ctx.setTransform(0, 1, -1, 0, image.naturalHeight, 0);
    ctx.drawImage(image, 0, 0);
  });
}

/** @param {string} src */
async function loaded(src) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src }));
  return image;
}

/**
 * The data URL of a WebP, or of a PNG in a browser that can't write one.
 * @param {number} width
 * @param {number} height
 * @param {(ctx: CanvasRenderingContext2D) => void} paint
 */
async function painted(width, height, paint) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.imageSmoothingQuality = "high";
  paint(ctx);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/webp", 0.9));
  if (!blob) throw new RangeError("Too many pixels");
  return dataUrl(blob);
}
