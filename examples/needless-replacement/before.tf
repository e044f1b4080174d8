resource "awscc_sqs_queue" "this" {
  queue_name    = "jobs"
  delay_seconds = 10
}
