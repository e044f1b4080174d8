resource "awscc_dynamodb_table" "this" {
  table_name   = "scores"
  billing_mode = "PAY_PER_REQUEST"
  key_schema   = [{ attribute_name = "UserId", key_type = "HASH" }]

  attribute_definitions = [
    { attribute_name = "UserId", attribute_type = "S" },
  ]
}
