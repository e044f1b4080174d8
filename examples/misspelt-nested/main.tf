resource "awscc_s3_bucket" "this" {
  bucket_name = "example-bucket"

  public_access_block_configuration = {
    block_public_acls  = true
    block_public_polcy = true
  }
}
