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
 * @property {Record<string, string>} images Those that are new.
 * @property {{title: string, round: number, over: boolean, cursor: number, checkpoint: object}} head
 * @property {{id: string, why: "damaged" | "migrated"}} [supersedes] A battle to set aside, untouched.
 * @property {number} [filed] When the file that it came from was saved.
 * @property {boolean} [keepUndone] Make a recovery point for dropped entries, however few.
 */

/**
 * @typedef {object} Job A write, which may only follow the one marked `after`.
 * @property {Write} write
 * @property {string | null} after
 * @property {string} stamp
 * @property {number} time
 */

/**
 * @typedef {object} Notes What storage adds to a write's head.
 * @property {string} id
 * @property {string} stamp
 * @property {number} time
 * @property {number} length How many entries there are.
 * @property {Point[]} points
 * @property {number} [filed] When it was last saved to a file.
 * @property {number} unfiled The entries since then.
 * @property {number} [offered] When a file was last offered.
 * @property {number} unoffered The entries since then.
 * @property {"deleted" | "damaged" | "migrated"} [aside] Why it is off the list.
 * @property {number} [deleted]
 * @property {string} [successor] The battle that took its place.
 * @property {boolean} [unsaved]
 */

/** @typedef {Write["head"] & Notes} Head */
/** @typedef {Record<"key" | "round" | "time" | "cursor" | "first" | "undone", number> & {over: boolean}} Point */
/** @typedef {{head: Head, start: unknown, entries: unknown[], ships: any[], images: object, points: any[]}} Stored */

/**
 * @typedef {object} Store
 * @property {(key: IDBValidKey) => Promise<any>} get
 * @property {(key: IDBValidKey) => Promise<unknown>} getKey
 * @property {(range: IDBKeyRange) => Promise<any[]>} getAll
 * @property {(value: unknown, key?: IDBValidKey) => void} put
 * @property {(key: IDBValidKey | IDBKeyRange) => void} delete
 */

/**
 * @typedef {object} Restore
 * @property {string} name
 * @property {{write: Write, spare: string, time: number, thumbnail: string | null}[]} battles
 * @property {Record<string, unknown>} kept
 * @property {string[]} warnings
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
 * @property {{name: string, text: string, type?: string, holds?: string[]}} [download]
 * @property {Restore} [restore]
 * @property {{data: string, notes: string[]}} [link]
 * @property {Record<string, string>} [images] Those that the page has not been sent yet.
 * @property {boolean} [failed]
 * @property {import("../board/types.js").Cue[]} [cues] What the latest command did, to animate; see cues.js.
 * @property {any} [balance] See balance.js.
 * @property {import("../screen/types.js").Frame} [players] What the player window is sent.
 * @property {boolean} [looking] The players are looking at this tab.
 * @property {boolean} [print] The printed pages are ready.
 */

export {};
