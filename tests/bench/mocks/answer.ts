const words = 'The quarterly report shows that every region grew, and that the “north” grew most.\n'.split(' ');

/** What the mock model says, a word to a chunk. */
export const answerChunks = Array.from({ length: 200 }, (_, index) => `${words[index % words.length]} `);
export const wholeAnswer = answerChunks.join('');
