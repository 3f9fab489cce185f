/** What the page and Python say to each other; see py/ui/app.py. */

/** @import {Overlay, Rect, Scene} from "../board/types.js" */

/** @typedef {{do: string} & Record<string, unknown>} Message */
/** @typedef {(message: Message) => Promise<Reply>} Send */

/**
 * @typedef {object} Write
 * @property {string} id
 * @property {object} [start] Present when the write replaces all that is stored.
 * @property {number} first The index of the first of `entries`. Later stored entries are dropped.
 * @property {object[]} entries
 * @property {[id: string, ship: object | null][]} ships
 * @property {object} head
 */

/**
 * @typedef {object} Reply
 * @property {Record<string, string>} [regions]
 * @property {"start" | "battle"} [screen]
 * @property {string | null} [battle]
 * @property {string} [title]
 * @property {Scene} [scene]
 * @property {Overlay | null} [overlay]
 * @property {{squares: Rect | null}} [spotlight]
 * @property {boolean} [tracking]
 * @property {Write} [store]
 * @property {{name: string, text: string}} [download]
 * @property {Record<string, string>} [images] Those that the page has not been sent yet.
 * @property {boolean} [failed]
 */

export {};
