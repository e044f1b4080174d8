resource "example_cluster" "main" {
  name = "main"
}
