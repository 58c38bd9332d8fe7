# Broken on purpose, by a merge conflict, so that the demo has a failed deployment.
openapi: 3.1.0
info:
  title: Payments API
<<<<<<< main
  version: 1.4.0
=======
  version: 1.5.0
>>>>>>> refunds
