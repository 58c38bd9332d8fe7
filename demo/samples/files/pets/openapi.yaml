openapi: 3.1.0
info: { title: Animal shelter, version: 1.0.0 }
servers: [{ url: /pets }]
paths:
  /pets:
    get:
      operationId: listPets
      summary: Lists the animals in the shelter.
      parameters:
        - { name: species, in: query, schema: { $ref: '#/components/schemas/Species' } }
      responses: { 200: { description: The animals } }
    post:
      operationId: addPet
      summary: Takes in an animal.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, species]
              properties:
                name: { type: string }
                species: { $ref: '#/components/schemas/Species' }
      responses: { 201: { description: The animal } }
  /pets/{petId}:
    parameters:
      - { name: petId, in: path, required: true, description: Such as P-1., schema: { type: string } }
    get:
      operationId: getPet
      summary: Gives one animal.
      responses: { 200: { description: The animal } }
    delete:
      operationId: removePet
      summary: Takes an adopted animal off the list.
      responses: { 204: { description: Removed } }
components:
  schemas:
    Species: { type: string, enum: [cat, dog, rabbit] }
