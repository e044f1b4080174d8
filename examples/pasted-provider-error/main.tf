resource "example_user" "ada" {
  email = "Ada@Example.com"
}
