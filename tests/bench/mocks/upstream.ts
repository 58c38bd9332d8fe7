// An API that answers every request with the same small record.
import { createServer } from 'node:http';

const note = JSON.stringify({ id: 7, title: 'Groceries', text: 'Milk, eggs and flour. '.repeat(40) });

createServer((_, response) => {
  response.setHeader('content-type', 'application/json').end(note);
}).listen(Number(process.env.PORT), '127.0.0.1');
