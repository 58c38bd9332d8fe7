import { answerChunks } from './answer.ts';

const deltas = 10_000;

export const longText = Array.from({ length: deltas }, (_, index) => answerChunks[index % answerChunks.length]);

const rows = Array.from({ length: 5000 }, (_, index) => ({ id: 10_000 + index, title: 'A note about tea' }));

/** 200 KB of JSON, in pieces of 20 bytes. */
export const longArguments = JSON.stringify({ rows }).match(/.{1,20}/g);
