resource "awscc_lambda_function" "this" {
  function_name = "worker"
  role          = "arn:aws:iam::123456789012:role/worker"
  code          = { s3_bucket = "builds", s3_key = "worker.zip" }
  layers        = ["base:3", "overrides:1"]
}
