resource "awscc_s3_bucket" "this" {
  bucket_name = "example-bucket"
  tags = [
    { key = "Department", value = "Engineering" },
    { key = "Project", value = "atlas" },
    { key = "Owner", value = "platform" },
    { key = "Managed By", value = "Terraform" },
  ]
}
