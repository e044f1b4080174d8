resource "awscc_ecr_repository" "this" {
  repository_name      = "images"
  image_tag_mutability = "MUTABLE"
}
