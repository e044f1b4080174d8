resource "example_cluster" "main" {
  name = "renamed"
}
