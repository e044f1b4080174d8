resource "awscc_dynamodb_table" "this" {
  table_name   = "scores"
  billing_mode = "PAY_PER_REQUEST"
  key_schema   = jsonencode([{ AttributeName = "UserId", KeyType = "HASH" }])

  attribute_definitions = [
    { attribute_name = "UserId", attribute_type = "S" },
  ]
}
