resource "awscc_s3_bucket" "this" {
  bucket_name = "example-bucket"
  tags = [
    { key = "Name", value = "My bucket" },
    { key = "Environment", value = "Dev1" },
    { key = "Modified By", value = "AWSCC1" },
    { key = "Cost Center", value = "12345" },
    { key = "Data Classification", value = "Confidential" },
  ]
}
