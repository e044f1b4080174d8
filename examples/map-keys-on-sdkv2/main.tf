resource "example_profile" "sales" {
  name = "sales"

  permissions = {
    edit_task    = true
    email_single = true
  }
}
