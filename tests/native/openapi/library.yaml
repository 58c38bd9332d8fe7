openapi: 3.0
info:
  title: Bibliothèque
  version: 1.0
  description: Lends books.
servers:
  - url: https://{region}.library.test:{port}/v1
    variables:
      region: { default: eu }
      port: { default: 8443 }
x-paging: &paging
  in: query
  schema: { type: integer, minimum: 1 }
paths:
  /books:
    get:
      operationId: listBooks
      summary: List books
      description: |
        Newest first.
        At most 50.
      parameters:
        - <<: *paging
          name: page
        - name: country
          <<: *paging
          schema: { type: string, enum: [no, on, se, 007, 12] }
      responses:
        200: { description: Books }
    post:
      operationId: addBook
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Book" }
  /books/{id}:
    delete:
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
components:
  schemas:
    Book:
      type: object
      required: [id, title]
      properties:
        id: { type: string, readOnly: true }
        title: { type: string, example: Emma, x-order: 1 }
        sequel: { $ref: "#/components/schemas/Book" }
