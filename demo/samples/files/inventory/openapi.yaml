openapi: 3.0.3
info: { title: Inventory API, version: 2.1.0 }
servers: [{ url: /inventory }]
paths:
  /products:
    get:
      operationId: listProducts
      summary: Lists the products in the catalog.
      responses: { 200: { description: The products } }
  /stock/{sku}:
    get:
      operationId: getStockLevel
      summary: Gives how many units of a product are in stock.
      parameters:
        - { name: sku, in: path, required: true, description: Such as SKU-1., schema: { type: string } }
      responses: { 200: { description: The stock level }, 503: { description: The stock service is busy } }
  /warehouses:
    get:
      operationId: listWarehouses
      summary: Lists the warehouses.
      responses: { 200: { description: The warehouses } }
