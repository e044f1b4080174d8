resource "example_dataset" "reports" {
  dataset_id = "reports"

  access {
    role           = "OWNER"
    domain         = ""
    group_by_email = ""
    user_by_email  = "owner@example.com"
  }

  access {
    role           = "READER"
    domain         = "example.com"
    group_by_email = ""
    user_by_email  = ""
  }

  access {
    role           = "WRITER"
    domain         = ""
    group_by_email = "analysts@example.com"
    user_by_email  = ""
  }
}
