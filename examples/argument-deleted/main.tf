resource "awscc_s3_bucket" "this" {
  bucket_name = "example-bucket"
}
