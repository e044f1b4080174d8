resource "awscc_example_widget" "this" {
  name = "one"
}
