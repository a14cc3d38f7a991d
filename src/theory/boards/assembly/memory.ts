// The kernel's memory, by address. The table comes last, as it grows.
export const MIRROR_MASKS: usize = 1024;
export const DIAGONAL_MASKS: usize = MIRROR_MASKS + 64;
export const STACK: usize = 2048;
/** 32 moves deep, each with 128 records of 40 bytes, and room to spare. */
export const TABLE: usize = 4 * 65536;
