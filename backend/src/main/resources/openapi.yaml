# The part of the OpenAPI document that is not made from the registry or from a controller.
openapi: 3.1.0
info:
  title: Deckle
  version: "1"
  description: |
    Ragged tensors, structured tensors and probability distributions, by code or one op at a time.

    An op's body holds its arguments by name. Each is plain JSON, such as `[[3, 1], [], [4]]`, or has the typed form in which
    values come back. A dtype is its name, such as `"float32"`.

    Every route that gives a `value` also takes a body of the type `application/vnd.apache.arrow.stream`, in which each column
    is the argument or input of its name and the schema's metadata `deckle.request` holds the rest as JSON.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: /
tags:
  - {name: code, description: "Run Python, from a fresh state or in a session."}
  - {name: files, description: "Data files, which code reads with `dk.load`."}
  - {name: tensors, description: "One op on tensors. Each is also under `/ragged` and `/structured`."}
  - {name: ragged, description: "The factories and methods of ragged tensors. A method's receiver is `self`."}
  - {name: structured, description: The factories and methods of structured tensors.}
  - {name: distributions, description: One method of a distribution.}
paths:
  /api/v1/eval:
    post:
      operationId: evaluate
      tags: [code]
      summary: Runs code from a fresh state, and gives its last expression's value.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Code"}
            example: {code: "tf.reduce_sum(x, axis=1)", inputs: {x: [[3, 1], [], [4]]}}
          application/vnd.apache.arrow.stream:
            schema:
              type: string
              format: binary
              description: Each column is an input; the JSON body goes in the schema's metadata, as `deckle.request`.
      responses:
        "200": {$ref: "#/components/responses/Result"}
  /api/v1/sessions:
    post:
      operationId: create_session
      tags: [code]
      summary: Starts a session, whose names persist until it has been idle for an hour.
      responses:
        "200":
          description: The new session.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
  /api/v1/sessions/{id}/eval:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: evaluate_in_session
      tags: [code]
      summary: Runs code with the session's names.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Code"}
            example: {code: "x = tf.range(3)"}
          application/vnd.apache.arrow.stream:
            schema: {type: string, format: binary}
      responses:
        "200": {$ref: "#/components/responses/Result"}
  /api/v1/sessions/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      operationId: delete_session
      tags: [code]
      summary: Ends a session, and stops what it is running.
      responses:
        "204": {description: The session is gone.}
  /api/v1/ops:
    get:
      operationId: list_ops
      tags: [code]
      summary: Lists every name that code can use.
      responses:
        "200":
          description: The names.
          content:
            application/json:
              schema:
                type: object
                required: [ops]
                properties:
                  ops: {type: array, items: {$ref: "#/components/schemas/Op"}}
  /api/v1/files:
    get:
      operationId: list_files
      tags: [files]
      summary: Lists your files, and the examples that everyone has.
      responses:
        "200":
          description: The files.
          content:
            application/json:
              schema:
                type: object
                required: [files, examples]
                properties:
                  files: {type: array, items: {$ref: "#/components/schemas/DataFile"}}
                  examples: {type: array, items: {type: string}}
  /api/v1/files/{name}:
    parameters:
      - name: name
        in: path
        required: true
        description: Its extension gives the format.
        schema: {type: string}
        example: scores.csv
    put:
      operationId: put_file
      tags: [files]
      summary: Adds or replaces a JSON, JSON Lines, CSV, TSV, Arrow or NumPy file. One that is refused changes nothing.
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        "200":
          description: What `dk.load` will give.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DataFile"}
    get:
      operationId: get_file
      tags: [files]
      summary: Gives a file's bytes as they were sent.
      responses:
        "200":
          description: The file.
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
    delete:
      operationId: delete_file
      tags: [files]
      summary: Deletes a file.
      responses:
        "204": {description: The file is gone.}
components:
  responses:
    Result:
      # Arrow is not listed as content, since generated clients would then type every answer as bytes or JSON.
      description: "The value. With `Accept: application/vnd.apache.arrow.stream`, it comes as an Arrow stream."
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Result"}
    Problem:
      description: What is wrong. A fault in code or data is 422.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Code:
      type: object
      required: [code]
      properties:
        code: {type: string, description: "Python, in which `tf`, `tfd`, `np` and `dk` are already imported."}
        inputs: {type: object, description: Names to bind first., additionalProperties: {$ref: "#/components/schemas/Value"}}
        seed: {type: integer, format: int64, description: The same seed gives the same draws.}
    Result:
      type: object
      required: [value]
      properties:
        value: {$ref: "#/components/schemas/Value"}
        stdout: {type: string, description: What the code printed.}
        notices: {type: array, items: {type: string}}
    Session:
      type: object
      required: [id]
      properties:
        id: {type: string}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        error: {type: string, description: "The Python or TensorFlow name, `NotSupported` or `LimitExceeded`."}
        line: {type: integer}
        column: {type: integer}
        end_line: {type: integer}
        end_column: {type: integer}
    Op:
      type: object
      required: [name, kind, signature, help, example, aliases]
      properties:
        name: {type: string}
        kind: {type: string, enum: [module, type, function, constant, static_method, method, property]}
        signature: {type: string}
        help: {type: string}
        example: {type: string}
        aliases: {type: array, items: {type: string}}
        route: {type: [string, "null"]}
    DataFile:
      type: object
      required: [name, size, spec, notices]
      properties:
        name: {type: string}
        size: {type: integer, format: int64}
        spec: {$ref: "#/components/schemas/Spec"}
        notices: {type: array, items: {type: string}}
    Value:
      description: >-
        A typed value or plain JSON. As input, a plain nested array is a tensor, ragged when its rows differ, and a plain
        array of objects is a structured tensor.
      anyOf:
        - {$ref: "#/components/schemas/TypedValue"}
        - {type: array, items: {}}
        - {type: integer, format: int64}
        - {type: number, format: double}
        - {type: string}
        - {type: boolean}
        - {type: object, additionalProperties: true}
        - {type: "null"}
    TypedValue:
      oneOf:
        - {$ref: "#/components/schemas/Tensor"}
        - {$ref: "#/components/schemas/RaggedTensor"}
        - {$ref: "#/components/schemas/StructuredTensor"}
        - {$ref: "#/components/schemas/SparseTensor"}
        - {$ref: "#/components/schemas/RowPartition"}
        - {$ref: "#/components/schemas/RaggedShape"}
        - {$ref: "#/components/schemas/Distribution"}
        - {$ref: "#/components/schemas/Bijector"}
        - {$ref: "#/components/schemas/TensorTuple"}
        - {$ref: "#/components/schemas/Spec"}
        - {$ref: "#/components/schemas/TensorShape"}
        - {$ref: "#/components/schemas/DType"}
        - {$ref: "#/components/schemas/Dict"}
        - {$ref: "#/components/schemas/Opaque"}
    DTypeName:
      type: string
      enum: [bool, int8, uint8, int32, int64, float32, float64, string, variant]
    Dims:
      description: A null size is ragged or unknown; null for the whole is an unknown rank.
      type: [array, "null"]
      items: {type: [integer, "null"]}
    Data:
      description: >-
        Elements in nested lists. Non-finite numbers are "NaN", "Infinity" and "-Infinity"; bytes that are not UTF-8 are
        {"base64": ...}.
    Tensor:
      type: object
      required: [kind, dtype, data]
      properties:
        kind: {type: string, enum: [tensor]}
        dtype: {$ref: "#/components/schemas/DTypeName"}
        shape: {$ref: "#/components/schemas/Dims"}
        data: {$ref: "#/components/schemas/Data"}
    RaggedTensor:
      type: object
      required: [kind, dtype, data]
      properties:
        kind: {type: string, enum: [ragged]}
        dtype: {$ref: "#/components/schemas/DTypeName"}
        shape: {$ref: "#/components/schemas/Dims"}
        ragged_rank: {type: integer}
        row_splits_dtype: {$ref: "#/components/schemas/DTypeName"}
        data: {$ref: "#/components/schemas/Data"}
    StructuredTensor:
      type: object
      required: [kind, shape, fields]
      additionalProperties: true
      properties:
        kind: {type: string, enum: [structured]}
        shape: {$ref: "#/components/schemas/Dims"}
        fields: {type: object, additionalProperties: {$ref: "#/components/schemas/Value"}}
    SparseTensor:
      type: object
      required: [kind, dtype, shape, indices, values]
      properties:
        kind: {type: string, enum: [sparse]}
        dtype: {$ref: "#/components/schemas/DTypeName"}
        shape: {$ref: "#/components/schemas/Dims"}
        indices: {type: array, items: {type: array, items: {type: integer, format: int64}}}
        values: {$ref: "#/components/schemas/Data"}
    RowPartition:
      type: object
      required: [kind, row_splits]
      properties:
        kind: {type: string, enum: [row_partition]}
        dtype: {$ref: "#/components/schemas/DTypeName"}
        row_splits: {type: array, items: {type: integer, format: int64}}
        uniform_row_length: {type: integer}
    RaggedShape:
      type: object
      required: [kind, inner_shape]
      properties:
        kind: {type: string, enum: [ragged_shape]}
        dtype: {$ref: "#/components/schemas/DTypeName"}
        row_partitions: {type: array, items: {$ref: "#/components/schemas/RowPartition"}}
        inner_shape: {type: array, items: {type: integer}}
    Distribution:
      type: object
      required: [kind, family, parameters]
      properties:
        kind: {type: string, enum: [distribution]}
        family: {type: string}
        batch_shape: {description: "Sizes; for a joint distribution, those of each part."}
        event_shape: {description: As batch_shape.}
        parameters: {type: object, additionalProperties: {$ref: "#/components/schemas/Value"}}
    Bijector:
      type: object
      required: [kind, family]
      properties:
        kind: {type: string, enum: [bijector]}
        family: {type: string}
        parameters: {type: object, additionalProperties: {$ref: "#/components/schemas/Value"}}
    TensorTuple:
      description: A value of a joint distribution.
      type: object
      required: [kind, parts]
      properties:
        kind: {type: string, enum: [tensor_tuple]}
        parts: {type: array, items: {$ref: "#/components/schemas/Value"}}
    Spec:
      type: object
      required: [kind, shape]
      properties:
        kind: {type: string, enum: [tensor_spec, sparse_spec, ragged_spec, structured_spec, shape_spec]}
        shape: {$ref: "#/components/schemas/Dims"}
        dtype: {$ref: "#/components/schemas/DTypeName"}
        ragged_rank: {type: integer}
        row_splits_dtype: {$ref: "#/components/schemas/DTypeName"}
        fields: {type: object, additionalProperties: {$ref: "#/components/schemas/Spec"}}
    TensorShape:
      type: object
      required: [kind, dims]
      properties:
        kind: {type: string, enum: [shape]}
        dims: {$ref: "#/components/schemas/Dims"}
    DType:
      type: object
      required: [kind, name]
      properties:
        kind: {type: string, enum: [dtype]}
        name: {$ref: "#/components/schemas/DTypeName"}
    Dict:
      type: object
      required: [kind, items]
      properties:
        kind: {type: string, enum: [dict]}
        items: {type: object, additionalProperties: {$ref: "#/components/schemas/Value"}}
    Opaque:
      description: A value with no JSON form, such as a function. It cannot be sent back.
      type: object
      required: [kind, repr]
      properties:
        kind: {type: string, enum: [object]}
        repr: {type: string}
