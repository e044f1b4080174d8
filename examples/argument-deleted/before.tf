resource "awscc_s3_bucket" "this" {
  bucket_name = "example-bucket"
  tags = [
    { key = "Name", value = "My bucket" },
    { key = "Environment", value = "Dev" },
    { key = "Modified By", value = "AWSCC" },
  ]
}
